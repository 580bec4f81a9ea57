/* A `wcout` that can be mixed with `cout`, as on Windows. */
#pragma once
#include <iostream>

#include "wide.h"

namespace std {
static struct mazegrade_wide_buffer : wstreambuf {
    int_type overflow(int_type code) override {
        if (code != WEOF) mazegrade_put_wide(stdout, code);
        return 0;
    }
} mazegrade_wide_output;
static wostream mazegrade_wcout(&mazegrade_wide_output);
}
