/* Microsoft's std::exception can be given a message. */
#pragma once
#include <exception>
#include <string>

namespace std {
struct mazegrade_exception : exception {
    mazegrade_exception(const char *text = "Unknown exception") : mazegrade_text(text) {}
    const char *what() const noexcept override { return mazegrade_text.c_str(); }
    string mazegrade_text;
};
}
