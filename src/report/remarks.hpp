#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "report/document.hpp"
#include "report/wording.hpp"

namespace rest::report {

/// Things said of characters. What holds for several is said once.
class Remarks {
 public:
  /// `aside` follows the name, in brackets, without a label that the name before it has. A remark
  /// about nobody has a row of its own.
  void add(std::optional<Index> who, const Text& text, const Row& aside = {});

  /// "Mara and Bran: text; more", in the order in which each was first said. Starts afresh.
  [[nodiscard]] std::vector<Row> take_rows(const Wording& wording);

 private:
  struct Remark {
    Text text;
    std::vector<Index> characters;
    std::vector<Row> asides;
  };

  std::vector<Remark> remarks_;
  /// Positions in `remarks_`.
  std::map<std::string, std::size_t> positions_;
};

}  // namespace rest::report
