// Compiles fmt once for the whole program. Debian ships fmt only as a shared library, which a
// static `rest` cannot link, and its header-only mode would compile all this in every file.

#include <fmt/format-inl.h>

FMT_BEGIN_NAMESPACE
namespace detail {

// The two templates that fmt's headers declare `extern`.
template auto thousands_sep_impl<char>(locale_ref) -> thousands_sep_result<char>;
template auto decimal_point_impl<char>(locale_ref) -> char;

}  // namespace detail
FMT_END_NAMESPACE
