/* The headers in which MinGW declares names that have a stand-in. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <wchar.h>
