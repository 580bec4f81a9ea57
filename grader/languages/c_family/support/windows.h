/* Stands in for <windows.h>: the console calls that students use, all doing nothing. */
#pragma once
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef int BOOL, INT, LONG;
typedef unsigned int DWORD, UINT;
typedef unsigned short WORD, USHORT;
typedef unsigned char BYTE, BOOLEAN, boolean;
typedef unsigned long ULONG;
typedef long long LONGLONG;
typedef unsigned long long ULONGLONG;
typedef short SHORT;
typedef char CHAR, TCHAR;
typedef const char *LPCSTR, *LPCTSTR;
typedef char *LPSTR, *LPTSTR;
typedef DWORD *LPDWORD;
typedef void *HANDLE, *HWND;
typedef struct { SHORT X, Y; } COORD;
typedef struct { LONG x, y; } POINT;
typedef struct { SHORT Left, Top, Right, Bottom; } SMALL_RECT;
typedef struct { DWORD dwSize; BOOL bVisible; } CONSOLE_CURSOR_INFO;
typedef struct {
    COORD dwSize, dwCursorPosition;
    WORD wAttributes;
    SMALL_RECT srWindow;
    COORD dwMaximumWindowSize;
} CONSOLE_SCREEN_BUFFER_INFO;
typedef struct { long long QuadPart; } LARGE_INTEGER;

#ifndef TRUE
#define TRUE 1
#endif
#ifndef FALSE
#define FALSE 0
#endif
#define VOID void
#define WINAPI
#define MAX_PATH 260
#define TEXT(text) text
#define STD_INPUT_HANDLE ((DWORD)-10)
#define STD_OUTPUT_HANDLE ((DWORD)-11)
#define INVALID_HANDLE_VALUE ((HANDLE)-1)
#define STD_ERROR_HANDLE ((DWORD)-12)
#define CP_ACP 0
#define CP_UTF8 65001
#define ENABLE_VIRTUAL_TERMINAL_PROCESSING 4
enum { FOREGROUND_BLUE = 1, FOREGROUND_GREEN = 2, FOREGROUND_RED = 4, FOREGROUND_INTENSITY = 8 };
enum { BACKGROUND_BLUE = 16, BACKGROUND_GREEN = 32, BACKGROUND_RED = 64, BACKGROUND_INTENSITY = 128 };

static inline int mazegrade_done(void) { return 1; }
#define MAZEGRADE_CLEAR(place) (memset(place, 0, sizeof *(place)), 1)
#define ZeroMemory(place, size) memset(place, 0, size)
#define FillMemory(place, size, value) memset(place, value, size)
#define CopyMemory memcpy
#define MoveMemory memmove
#define Sleep(...) ((void)(__VA_ARGS__))
#define PlaySound(...) mazegrade_done()
#define sndPlaySound(...) mazegrade_done()
#define Beep(...) mazegrade_done()
#define GetStdHandle(...) ((HANDLE)1)
#define GetConsoleWindow() ((HWND)1)
#define GetTickCount() 0u
#define GetTickCount64() 0ull
#define timeGetTime() 0u
#define GetConsoleOutputCP() CP_UTF8
#define GetAsyncKeyState(...) 0
#define GetConsoleMode(console, mode) MAZEGRADE_CLEAR(mode)
#define GetConsoleCursorInfo(console, info) MAZEGRADE_CLEAR(info)
#define GetConsoleScreenBufferInfo(console, info) MAZEGRADE_CLEAR(info)
#define QueryPerformanceCounter(count) MAZEGRADE_CLEAR(count)
#define QueryPerformanceFrequency(count) ((count)->QuadPart = 1)
#define FillConsoleOutputAttribute(...) mazegrade_done()
#define FillConsoleOutputCharacter(...) mazegrade_done()
#define FillConsoleOutputCharacterA(...) mazegrade_done()
#define FlushConsoleInputBuffer(...) mazegrade_done()
#define MessageBeep(...) mazegrade_done()
#define SetConsoleScreenBufferSize(...) mazegrade_done()
#define SetConsoleWindowInfo(...) mazegrade_done()
#define SetConsoleTitleW(...) mazegrade_done()
#define SetConsoleCP(...) mazegrade_done()
#define SetConsoleCursorInfo(...) mazegrade_done()
#define SetConsoleCursorPosition(...) mazegrade_done()
#define SetConsoleMode(...) mazegrade_done()
#define SetConsoleOutputCP(...) mazegrade_done()
#define SetConsoleTextAttribute(...) mazegrade_done()
#define SetConsoleTitle(...) mazegrade_done()
#define SetConsoleTitleA(...) mazegrade_done()
