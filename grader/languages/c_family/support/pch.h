/* Stands in for a precompiled header that was not handed in. */
#pragma once
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#if defined __cplusplus && defined MAZEGRADE_STREAMS
#include <iostream>
#endif
