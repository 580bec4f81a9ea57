/* The functions behind names.h. They need only <stdio.h>, so they bring in no name that a program may use. */
#pragma once
#include <stdarg.h>
#include <stdio.h>

/* The secure forms pass a size after the pointer of each %c, %s and %[. For strings it becomes a width. */
static inline int mazegrade_scan(FILE *file, const char *text, const char *format, ...) {
    void *p[32] = {0};
    char plain[1024], *out = plain;
    int count = 0;
    va_list arguments;
    va_start(arguments, format);
    while (*format && out < plain + 700 && count < 32) {
        if ((*out++ = *format++) != '%') continue;
        if (*format == '%') { *out++ = *format++; continue; }
        int stored = *format != '*', has_width = *format >= '0' && *format <= '9';
        while (*format && __builtin_strchr("*0123456789hlLjzt", *format) && out < plain + 720) *out++ = *format++;
        if (stored) p[count++] = va_arg(arguments, void *);
        if (stored && *format && __builtin_strchr("cs[", *format)) {
            unsigned size = va_arg(arguments, unsigned);
            if (*format != 'c' && !has_width && size > 1 && size < 1000000) out += sprintf(out, "%u", size - 1);
        }
        if (*format == '[') {
            for (int lead = format[1] == '^' ? 3 : 2; *format && (lead-- > 0 || *format != ']') && out < plain + 1000;)
                *out++ = *format++;
        }
    }
    va_end(arguments);
    *out = 0;
#define MAZEGRADE_EIGHT(n) p[n], p[n + 1], p[n + 2], p[n + 3], p[n + 4], p[n + 5], p[n + 6], p[n + 7]
#define MAZEGRADE_ALL MAZEGRADE_EIGHT(0), MAZEGRADE_EIGHT(8), MAZEGRADE_EIGHT(16), MAZEGRADE_EIGHT(24)
    return text ? sscanf(text, plain, MAZEGRADE_ALL) : fscanf(file, plain, MAZEGRADE_ALL);
}

static inline int mazegrade_sprintf(char *buffer, size_t room, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(buffer, room, format, arguments);
    va_end(arguments);
    return length;
}

static inline int mazegrade_snprintf(char *buffer, size_t room, size_t count, const char *format, ...) {
    size_t most = count < room ? count + 1 : room;
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(buffer, most, format, arguments);
    va_end(arguments);
    return (size_t)length < most ? length : -1;
}

static inline int mazegrade_fopen(FILE **file, const char *name, const char *mode) {
    return (*file = fopen(name, mode)) ? 0 : 2;
}

static inline int mazegrade_freopen(FILE **file, const char *name, const char *mode, FILE *stream) {
    return (*file = freopen(name, mode, stream)) ? 0 : 2;
}

static inline char *mazegrade_gets(char *buffer, size_t room) {
    size_t length = 0;
    int next;
    while ((next = getchar()) != EOF && next != '\n')
        if (length + 1 < room) buffer[length++] = (char)next;
    buffer[length] = 0;
    return next == EOF && !length ? 0 : buffer;
}

static inline char *mazegrade_strtok(char *text, const char *separators, char **rest) {
    if (!text) text = *rest;
    text += __builtin_strspn(text, separators);
    *rest = text + __builtin_strcspn(text, separators);
    if (**rest) *(*rest)++ = 0;
    return *text ? text : 0;
}

static inline size_t mazegrade_strnlen(const char *text, size_t most) {
    size_t length = 0;
    while (text && length < most && text[length]) length++;
    return length;
}

static inline int mazegrade_strncpy(char *to, size_t room, const char *from, size_t count) {
    size_t length = mazegrade_strnlen(from, count == (size_t)-1 ? room - 1 : count);
    int fits = length < room;
    if (fits) __builtin_memmove(to, from, length);
    if (room) to[fits ? length : 0] = 0;
    return fits ? 0 : 34;
}

static inline int mazegrade_strcpy(char *to, size_t room, const char *from) {
    return mazegrade_strncpy(to, room, from, room);
}

static inline int mazegrade_strcat(char *to, size_t room, const char *from) {
    size_t length = mazegrade_strnlen(to, room);
    return mazegrade_strcpy(to + length, room - length, from);
}

static inline int mazegrade_strncat(char *to, size_t room, const char *from, size_t count) {
    size_t length = mazegrade_strnlen(to, room);
    return mazegrade_strncpy(to + length, room - length, from, count);
}

static inline char *mazegrade_strrev(char *text) {
    for (char *left = text, *right = text + __builtin_strlen(text); left + 1 < right; left++) {
        char kept = *left;
        *left = *--right;
        *right = kept;
    }
    return text;
}

static inline char *mazegrade_change_case(char *text, char from, char to) {
    for (char *at = text; *at; at++)
        if (*at >= from && *at < from + 26) *at += to - from;
    return text;
}
static inline char *mazegrade_strlwr(char *text) { return mazegrade_change_case(text, 'A', 'a'); }
static inline char *mazegrade_strupr(char *text) { return mazegrade_change_case(text, 'a', 'A'); }

static inline char *mazegrade_itoa(int value, char *text, size_t room, int base) {
    char digits[34], *first = digits + 33;
    int negative = value < 0 && base == 10;
    unsigned left = negative ? 0u - (unsigned)value : (unsigned)value;
    *first = 0;
    do *--first = "0123456789abcdefghijklmnopqrstuvwxyz"[left % base]; while (left /= base);
    if (negative) *--first = '-';
    return mazegrade_strcpy(text, room, first) ? 0 : text;
}

static inline char *mazegrade_gets_unchecked(char *buffer) { return mazegrade_gets(buffer, (size_t)-1); }
static inline char *mazegrade_itoa_unchecked(int value, char *text, int base) {
    return mazegrade_itoa(value, text, 34, base);
}

/* The console's keyboard is not the input: these press Enter and take nothing from the maze. */
static inline int mazegrade_getch(void) { return 13; }
static inline int mazegrade_getche(void) { return 13; }

static inline int mazegrade_typed_key(void) {
    int key = getchar();
    return key == '\n' || key == EOF ? 13 : key;
}

/* A console hands over a line at a time, so emptying the buffer drops the rest of a line that was begun. */
static inline int mazegrade_drop_line(void) {
    int next = getchar(), is_begun = next == '\n' || next == ' ';
    ungetc(next, stdin);
#ifdef __GLIBC__ /* it shows what was read last */
    if (stdin->_IO_read_ptr > stdin->_IO_read_base) is_begun = stdin->_IO_read_ptr[-1] != '\n';
#endif
    while (is_begun && (next = getchar()) != EOF && next != '\n') continue;
    return 0;
}

/* It alternates, so that waiting for a key and draining the keyboard both end. */
static inline int mazegrade_kbhit(void) {
    static int pressed;
    return pressed = !pressed;
}

#ifdef __cplusplus
/* In C++ an array brings its own size. */
template <size_t N> char *mazegrade_gets(char (&to)[N]) { return mazegrade_gets(to, N); }
template <size_t N> int mazegrade_strcpy(char (&to)[N], const char *from) { return mazegrade_strcpy(to, N, from); }
template <size_t N> int mazegrade_strcat(char (&to)[N], const char *from) { return mazegrade_strcat(to, N, from); }
template <size_t N> int mazegrade_strncpy(char (&to)[N], const char *from, size_t count) {
    return mazegrade_strncpy(to, N, from, count);
}
template <size_t N> int mazegrade_strncat(char (&to)[N], const char *from, size_t count) {
    return mazegrade_strncat(to, N, from, count);
}
template <size_t N> char *mazegrade_itoa(int value, char (&to)[N], int base) { return mazegrade_itoa(value, to, N, base); }
template <size_t N, class... Values>
int mazegrade_snprintf(char (&to)[N], size_t count, const char *format, Values... values) {
    return mazegrade_snprintf(to, N, count, format, values...);
}
template <size_t N, class... Values> int mazegrade_sprintf(char (&to)[N], const char *format, Values... values) {
    return snprintf(to, N, format, values...);
}
#endif
