// A picture as a frame of a video.
#pragma once

#include "methods/choice.h"
#include "picture/picture.h"
#include "video/echo.h"
#include "video/state.h"

namespace rgbd {

/// With no previous state, after a cut, or at a change of size, it changes nothing.
class Frame {
 public:
  /// The picture must outlive this. `choice` is the caller's, in the photo's pixels.
  Frame(const Picture& picture, const Choice& choice, const Previous& previous);

  /// The picture, with its depth read as the sequence's is.
  const Picture& picture() const { return reread_ ? *reread_ : given_; }
  /// The caller's choice, or else one that finds the object that was chosen before.
  const Choice& choice() const { return choice_; }
  /// The chosen object has gone from view.
  bool hasLostObject() const { return state_.isChosen && choice_.empty(); }

  /// Blends the last map into this frame's own.
  void steady(Map& map) const;
  /// Takes the map as it is in the end.
  FrameState handOn(const Map& map) &&;

 private:
  void carryOn(const Previous& previous);

  const Picture& given_;
  std::optional<Picture> reread_;
  Choice choice_;
  std::optional<Echo> echo_;
  FrameState state_;
};

}  // namespace rgbd
