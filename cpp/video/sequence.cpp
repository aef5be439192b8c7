#include "video/sequence.h"

#include "rgbd/error.h"
#include "video/follow.h"
#include "video/reading.h"

namespace rgbd {

Frame::Frame(const Picture& picture, const Choice& choice, const Previous& previous)
    : given_(picture), choice_(choice), state_{picture.size(), picture.upright().orientation} {
  state_.isChosen = !choice.empty();
  if (previous.state != nullptr && previous.state->photo == picture.size()) carryOn(previous);
  if (picture.depth() != nullptr && !state_.reading) state_.reading = readingOf(*picture.depth());
}

void Frame::carryOn(const Previous& previous) {
  const FrameState& before = *previous.state;
  // A cut is rare, so the scene that tells of one is made on the hope that there is none.
  std::optional<DepthReading> reading = before.reading;
  if (const Depth* depth = given_.depth(); depth != nullptr && reading) {
    reading = readingAfter(*reading, *depth, previous.isNearStated);
    reread_.emplace(given_.withDepth(readAs(*depth, *reading)));
  }
  state_.glimpse = glimpseOf(picture().scene().color());
  if (state_.glimpse.size() != before.glimpse.size()) {
    throw Error(ErrorCode::InvalidArgument,
                "The state of previous has been changed. Give the last result as it came.");
  }
  echo_ = findEcho(state_.glimpse, before.glimpse);
  if (!echo_) return reread_.reset();

  constexpr int kOldest = 1000;
  state_.age = std::min(before.age, kOldest) + 1;
  state_.reading = reading;
  if (state_.isChosen) {
    // A new choice, or a correction, takes hold at once.
    echo_.reset();
  } else if (before.isChosen) {
    state_.isChosen = true;
    choice_ = chooseAgain(*echo_, given_.size());
  }
}

void Frame::steady(Map& map) const {
  if (echo_ && !hasLostObject()) blendIn(*echo_, state_.age, map);
}

FrameState Frame::handOn(const Map& map) && {
  if (state_.glimpse.empty()) state_.glimpse = glimpseOf(picture().scene().color());
  remember(map, state_.glimpse);
  return std::move(state_);
}

}  // namespace rgbd
