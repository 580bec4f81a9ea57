/* Names of Microsoft's C library, one to a line. A program is given the lines whose name it uses,
   and the header that stands above them.
   A name that a program might give to a member or a variable is only renamed, which does those no harm. */
#include "crt.h"

/* Formatted input and output */
#define scanf_s(...) mazegrade_scan(stdin, 0, __VA_ARGS__)
#define fscanf_s(file, ...) mazegrade_scan(file, 0, __VA_ARGS__)
#define sscanf_s(text, ...) mazegrade_scan(0, text, __VA_ARGS__)
#define printf_s printf
#define fprintf_s fprintf
#define vprintf_s vprintf
#define vfprintf_s vfprintf
#define sprintf_s mazegrade_sprintf
#define vsprintf_s vsnprintf
#define _snprintf snprintf
#define _snprintf_s mazegrade_snprintf
#define _vsnprintf vsnprintf
#define _scprintf(...) snprintf(0, 0, __VA_ARGS__)

/* Files and streams */
#define fopen_s mazegrade_fopen
#define freopen_s mazegrade_freopen
#define _fsopen(name, mode, sharing) fopen(name, mode)
#define fread_s(buffer, room, size, count, file) fread(buffer, size, count, file)
#define gets_s mazegrade_gets
#define gets mazegrade_gets_unchecked
#define clearerr_s(file) (clearerr(file), 0)
#define _fileno fileno
#define _flushall() fflush(0)
#define flushall() fflush(0)
#define _fcloseall() fflush(0)
#define _fseeki64 fseek
#define _ftelli64 ftell
#define _getchar_nolock getchar
#define _putchar_nolock putchar
#define _setmode(file, mode) 0
#define _MAX_PATH 260

/* Strings and memory */
#define strtok_s mazegrade_strtok
#define strcpy_s mazegrade_strcpy
#define strcat_s mazegrade_strcat
#define strncpy_s mazegrade_strncpy
#define strncat_s mazegrade_strncat
#define strnlen_s mazegrade_strnlen
#define memcpy_s(to, room, from, count) ((size_t)(count) > (size_t)(room) ? 34 : (__builtin_memcpy(to, from, count), 0))
#define memmove_s(to, room, from, count) ((size_t)(count) > (size_t)(room) ? 34 : (__builtin_memmove(to, from, count), 0))
#define _strdup __builtin_strdup
#define _stricmp __builtin_strcasecmp
#define stricmp __builtin_strcasecmp
#define _strcmpi __builtin_strcasecmp
#define strcmpi __builtin_strcasecmp
#define _strnicmp __builtin_strncasecmp
#define strnicmp __builtin_strncasecmp
#define _strrev mazegrade_strrev
#define strrev mazegrade_strrev
#define _strlwr mazegrade_strlwr
#define strlwr mazegrade_strlwr
#define _strlwr_s(text, ...) (mazegrade_strlwr(text), 0)
#define _strupr mazegrade_strupr
#define strupr mazegrade_strupr
#define _strupr_s(text, ...) (mazegrade_strupr(text), 0)
#define _alloca __builtin_alloca
#define _malloca __builtin_malloc
#define _freea __builtin_free
#define _countof(array) (sizeof(array) / sizeof((array)[0]))
#define _TRUNCATE ((size_t)-1)

/* Numbers */
#define itoa mazegrade_itoa_unchecked
#define _itoa mazegrade_itoa_unchecked
#define ltoa mazegrade_itoa_unchecked
#define _ltoa mazegrade_itoa_unchecked
#define _itoa_s(...) (!mazegrade_itoa(__VA_ARGS__))
#define _ltoa_s(...) (!mazegrade_itoa(__VA_ARGS__))
#define _abs64 __builtin_llabs
#define _hypot __builtin_hypot
#define _isnan __builtin_isnan
#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) > (b) ? (a) : (b))
#define __min(a, b) ((a) < (b) ? (a) : (b))
#define __max(a, b) ((a) > (b) ? (a) : (b))
#define _I64_MAX 9223372036854775807LL
#define CLK_TCK CLOCKS_PER_SEC

/* Time: Microsoft's forms take the result first */
#define localtime_s(to, when) (*(to) = *localtime(when), 0)
#define gmtime_s(to, when) (*(to) = *gmtime(when), 0)
#define ctime_s(to, room, when) mazegrade_strcpy(to, room, ctime(when))
#define asctime_s(to, room, when) mazegrade_strcpy(to, room, asctime(when))
#define _sleep(milliseconds) ((void)0)

/* Types and keywords */
#define errno_t int
#define rsize_t size_t
#define __int64 long long
#define __int32 int
#define __int16 short
#define __int8 char
#define __cdecl
#define __stdcall
#define __fastcall
#define __declspec(...)
#define __pragma(...)
#define __forceinline inline
#define _In_
#define _In_opt_
#define _Out_
#define _Inout_

/* <tchar.h>, with narrow characters */
#define _TCHAR char
#define _T(text) text
#define _TEXT(text) text
#define _tprintf printf
#define _tprintf_s printf
#define _tscanf scanf
#define _tscanf_s(...) mazegrade_scan(stdin, 0, __VA_ARGS__)
#define _tfopen fopen
#define _tfopen_s mazegrade_fopen
#define _tcslen __builtin_strlen
#define _tcscmp __builtin_strcmp
#define _tcscpy __builtin_strcpy
#define _tcscpy_s mazegrade_strcpy
#define _tsetlocale(category, name) 0

/* <crtdbg.h> */
#define _CrtDumpMemoryLeaks() 0
#define _CrtCheckMemory() 1
#define _CrtSetDbgFlag(flags) 0
#define _CrtSetBreakAlloc(number) 0
#define _CrtSetReportMode(type, mode) 0
#define _ASSERT(condition) ((condition) ? (void)0 : __builtin_abort())
#define _ASSERTE(condition) ((condition) ? (void)0 : __builtin_abort())

/* <conio.h> */
#define _getch mazegrade_getch
#define _getche mazegrade_getche
#define _getwch mazegrade_getch
#define getch mazegrade_getch
#define getche mazegrade_getche
#define _kbhit mazegrade_kbhit
#define kbhit mazegrade_kbhit
#define _putch putchar
#define putch putchar
#define _cprintf printf
#define _cprintf_s printf
#define _cputs(text) fputs(text, stdout)
#define _cscanf scanf
#define _cscanf_s(...) mazegrade_scan(stdin, 0, __VA_ARGS__)

/* Written into a program that is run as if at a console */
#define MAZEGRADE_DROP_LINE mazegrade_drop_line
#define MAZEGRADE_TYPED_KEY mazegrade_typed_key

#include "wide.h"
#define wprintf(...) mazegrade_wprintf(stdout, __VA_ARGS__)
#define wprintf_s(...) mazegrade_wprintf(stdout, __VA_ARGS__)
#define fwprintf mazegrade_wprintf
#define fwprintf_s mazegrade_wprintf
#define putwchar(character) mazegrade_wprintf(stdout, L"%lc", (wint_t)(character))
#define _putwch(character) mazegrade_wprintf(stdout, L"%lc", (wint_t)(character))
#define _putws(text) mazegrade_wprintf(stdout, L"%ls\n", text)
#define _wsetlocale(category, name) 0

#include "wide_stream.h"
#define wcout mazegrade_wcout

#include "exception_text.h"
#define mazegrade_exception mazegrade_exception
