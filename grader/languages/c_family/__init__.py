"""C and C++: their files, their compilers, and what Visual Studio lets through."""
