/* On Windows one stream takes both narrow and wide text. Elsewhere the first kind shuts the other out,
   so wide text is written as UTF-8 bytes. */
#pragma once
#include <stdarg.h>
#include <stdio.h>
#include <wchar.h>

static inline void mazegrade_put_wide(FILE *file, unsigned code) {
    static const unsigned char leads[] = {0, 0xC0, 0xE0, 0xF0};
    int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    fputc(leads[more] | code >> 6 * more, file);
    while (more--) fputc(0x80 | (code >> 6 * more & 0x3F), file);
}

static inline int mazegrade_wprintf(FILE *file, const wchar_t *format, ...) {
    int length = -1;
    for (size_t room = 256; length < 0 && room <= 1 << 24; room *= 16) {
        wchar_t *text = (wchar_t *)__builtin_malloc(room * sizeof *text);
        va_list arguments;
        va_start(arguments, format);
        length = vswprintf(text, room, format, arguments);
        va_end(arguments);
        for (int at = 0; at < length; at++) mazegrade_put_wide(file, text[at]);
        __builtin_free(text);
    }
    return length;
}

#ifdef __cplusplus
#include <cwchar> /* it undefines these names, so it must come before them */
namespace std { using ::mazegrade_wprintf; }
#endif
