"""Any exercise that is a folder of inputs, with their outputs or a solution."""
