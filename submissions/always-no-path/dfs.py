print("no path found!!")
