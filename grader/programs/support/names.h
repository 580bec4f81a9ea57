/* Names of Microsoft's C library, one to a line. A program is given the lines whose name it uses.
   A name that a program might give to a member or a variable is only renamed, which does those no harm. */
#define scanf_s(...) mazegrade_scan(stdin, 0, __VA_ARGS__)
#define fscanf_s(file, ...) mazegrade_scan(file, 0, __VA_ARGS__)
#define sscanf_s(text, ...) mazegrade_scan(0, text, __VA_ARGS__)
#define printf_s printf
#define fprintf_s fprintf
#define vprintf_s vprintf
#define sprintf_s mazegrade_sprintf
#define _snprintf snprintf
#define fopen_s mazegrade_fopen
#define freopen_s mazegrade_freopen
#define fread_s(buffer, room, size, count, file) fread(buffer, size, count, file)
#define gets_s mazegrade_gets
#define gets mazegrade_gets_unchecked
#define strtok_s mazegrade_strtok
#define strcpy_s mazegrade_strcpy
#define strcat_s mazegrade_strcat
#define strncpy_s mazegrade_strncpy
#define strnlen_s mazegrade_strnlen
#define memcpy_s(to, room, from, count) ((size_t)(count) > (size_t)(room) ? 34 : (__builtin_memcpy(to, from, count), 0))
#define memmove_s(to, room, from, count) ((size_t)(count) > (size_t)(room) ? 34 : (__builtin_memmove(to, from, count), 0))
#define _strdup __builtin_strdup
#define _stricmp __builtin_strcasecmp
#define stricmp __builtin_strcasecmp
#define itoa mazegrade_itoa_unchecked
#define _itoa mazegrade_itoa_unchecked
#define _itoa_s(value, text, room, base) (!mazegrade_itoa(value, text, room, base))
#define _countof(array) (sizeof(array) / sizeof((array)[0]))
#define _TRUNCATE ((size_t)-1)
#define errno_t int
#define rsize_t size_t
#define __int64 long long
#define __int32 int
#define __cdecl
#define __forceinline inline
#define _TCHAR char
#define _T(text) text
#define _tprintf printf
#define _CrtDumpMemoryLeaks() 0
#define _CrtSetDbgFlag(flags) 0
#define _sleep(milliseconds) ((void)0)
#define _getch mazegrade_getch
#define _getche mazegrade_getche
#define getch mazegrade_getch
#define getche mazegrade_getche
#define _kbhit mazegrade_kbhit
#define kbhit mazegrade_kbhit
#define _putch putchar
#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) > (b) ? (a) : (b))
#define __min(a, b) ((a) < (b) ? (a) : (b))
#define __max(a, b) ((a) > (b) ? (a) : (b))
