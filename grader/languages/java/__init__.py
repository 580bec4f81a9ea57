"""Java: its files, its class files, and newer versions."""
