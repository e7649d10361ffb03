// The command's `new` and `delete`. One rest makes and frees some five hundred small blocks, and
// malloc keeps only seven of each size at hand, so each thread keeps more of them here. Every block
// still comes from malloc, so any thread may free it.

#include <array>
#include <cstddef>
#include <cstdlib>
#include <new>

// NOLINTBEGIN(cppcoreguidelines-no-malloc)
namespace {

constexpr std::size_t size_step = 16;
constexpr std::size_t largest_kept = 1024;
constexpr std::size_t most_of_a_size = 256;

struct Spare {
  Spare* next;
};

struct Shelf {
  Spare* top = nullptr;
  std::size_t count = 0;
};

/// A block of no size still takes one step.
constexpr std::size_t steps_in(std::size_t size) { return (size / size_step) + 1; }

Shelf& shelf_for(std::size_t size) {
  thread_local std::array<Shelf, steps_in(largest_kept) + 1> shelves;
  return shelves[steps_in(size)];
}

}  // namespace

void* operator new(std::size_t size) {
  if (size <= largest_kept) {
    Shelf& shelf = shelf_for(size);
    if (Spare* const spare = shelf.top) {
      shelf = {spare->next, shelf.count - 1};
      return spare;
    }
    size = steps_in(size) * size_step;
  }
  void* const block = std::malloc(size);
  if (block == nullptr) {
    throw std::bad_alloc();
  }
  return block;
}

void operator delete(void* block) noexcept { std::free(block); }

void operator delete(void* block, std::size_t size) noexcept {
  if (block == nullptr || size > largest_kept || shelf_for(size).count == most_of_a_size) {
    std::free(block);
    return;
  }
  Shelf& shelf = shelf_for(size);
  shelf = {new (block) Spare{shelf.top}, shelf.count + 1};
}
// NOLINTEND(cppcoreguidelines-no-malloc)
