// Union–find (Tarjan, 1975), and its use on the runs of a picture that is too large to flood.
#pragma once

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <vector>

namespace rgbd {

/// Sets of the numbers from 0 on. Each set is known by one of its members, its root.
class DisjointSets {
 public:
  explicit DisjointSets(size_t count = 0) : parents_(count) {
    std::iota(parents_.begin(), parents_.end(), 0);
  }

  /// Adds the next number, as a set of its own.
  void add() { parents_.push_back(static_cast<int>(parents_.size())); }

  int rootOf(int member) {
    while (parents_[member] != member) {
      // Skipping a generation halves the path for the next search.
      parents_[member] = parents_[parents_[member]];
      member = parents_[member];
    }
    return member;
  }

  /// Both must be roots, and `kept` stays one.
  void merge(int kept, int other) { parents_[other] = kept; }

  /// Forgets the first members, and numbers the others from 0. None of those may have been merged
  /// into a forgotten one.
  void dropFirst(int count) {
    parents_.erase(parents_.begin(), parents_.begin() + count);
    for (int& parent : parents_) parent -= count;
  }

 private:
  std::vector<int> parents_;
};

/// A run lies from `begin` to before `end`. The list has one row's from `above` on, and ends with
/// the next row's, from `below` on. Joins the sets of those that share a side or a corner, and
/// calls `absorb(kept, other)` with their roots. The later run stays a root.
template <class Run, class Absorb>
void joinTouchingRuns(std::vector<Run>& runs, int above, int below, DisjointSets& sets,
                      Absorb absorb) {
  const int aboveEnd = below;
  while (above < aboveEnd && below < std::ssize(runs)) {
    if (runs[above].begin <= runs[below].end && runs[below].begin <= runs[above].end) {
      const auto [other, kept] = std::minmax({sets.rootOf(above), sets.rootOf(below)});
      if (other != kept) absorb(runs[kept], runs[other]);
      sets.merge(kept, other);
    }
    // The run that ends first can touch no more.
    if (runs[above].end < runs[below].end) {
      ++above;
    } else {
      ++below;
    }
  }
}

}  // namespace rgbd
