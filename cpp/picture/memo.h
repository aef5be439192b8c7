#pragma once

#include <functional>
#include <map>
#include <string_view>
#include <vector>

namespace rgbd {

/// What networks have computed from a picture. Each name keeps its latest result alone.
class Memo {
 public:
  using Arrays = std::vector<std::vector<float>>;

  /// Calls `compute` unless the same `source` has done so. `name` must be a literal.
  const Arrays& recall(std::string_view name, int source, const std::function<Arrays()>& compute) {
    Entry& entry = entries_[name];
    if (entry.arrays.empty() || entry.source != source) entry = {source, compute()};
    return entry.arrays;
  }

 private:
  struct Entry {
    int source = 0;
    Arrays arrays;
  };

  std::map<std::string_view, Entry> entries_;
};

}  // namespace rgbd
