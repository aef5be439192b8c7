#include "methods/semantic_fusion/semantic_fusion.h"

#include "methods/confidence.h"
#include "methods/pixel_fusion/pixel_fusion.h"
#include "methods/semantic_fusion/hints.h"

namespace rgbd::semantic_fusion {
namespace {

constexpr int kPatches = 20;
constexpr int kSide = 16 * kPatches;
constexpr int kMarksSide = kMarksPerPatch * kPatches;
constexpr Size kSquare{kSide, kSide};
constexpr Shape kColors{3, kSide, kSide};
constexpr Shape kPlanes{pixel_fusion::kInputPlanes, kSide, kSide};
constexpr Shape kTokens{kBlocksRead * kTokenWidth, kPatches, kPatches};
constexpr Shape kMarks{kMarkChannels, kMarksSide, kMarksSide};
constexpr Shape kLikeness{kLikenessChannels, kPatches, kPatches};
constexpr Shape kLogits{1, kSide / 2, kSide / 2};

constexpr Doubts kWhenUnasked{-0.399f, -0.556f, -0.419f, -0.123f, -0.131f, 0.110f, 0.057f, -0.689f};
constexpr Doubts kWhenChosen{-0.146f, -0.341f, -0.931f, -0.381f, -0.086f, 0.213f, -0.022f, 0};

enum Opinion : uint8_t { kOwn, kPixelFusion };

Memo::Arrays outputsOf(Runner& runner) {
  runner.run();
  Memo::Arrays outputs;
  for (int index = 0; index < runner.outputCount(); ++index) {
    outputs.emplace_back(runner.output(index).begin(), runner.output(index).end());
  }
  return outputs;
}

std::span<const float> tokensOf(const MethodInput& input) {
  Network& backbone = input.backbone();
  return input.picture().photoMemo().recall("tokens", backbone.serial(), [&] {
    backbone.expectShapes({kColors}, {kTokens});
    Runner& runner = backbone.runner(1, Network::kForward, Layout::Pixels);
    pixel_fusion::writeColors(input.picture().scene(kSquare), kSquare, runner.input());
    return outputsOf(runner);
  })[0];
}

/// The outputs of a graph that takes the picture, and so needs to run only once.
const Memo::Arrays& lookAtPicture(const MethodInput& input, std::string_view graph,
                                  const std::vector<Shape>& outputs) {
  Network& network = input.network();
  return input.picture().memo().recall(graph, network.serial(), [&] {
    network.expectShapes({kPlanes, kTokens}, outputs, graph);
    Runner& runner = network.runner(1, graph, Layout::Pixels);
    pixel_fusion::writeInput(input.picture().scene(kSquare), kSquare, runner.input(0));
    std::ranges::copy(tokensOf(input), runner.input(1).begin());
    return outputsOf(runner);
  });
}

Map salientMap(const MethodInput& input, Opinion opinion) {
  const Memo::Arrays& logits = lookAtPicture(input, "detect", {kLogits, kLogits});
  return pixel_fusion::toProbabilities(logits[opinion], kLogits, input.scene().size());
}

Map chosenMap(const MethodInput& input, const Choice& choice) {
  Network& network = input.network();
  const LayerGraph& prepare = network.graph("prepare");
  std::vector<Shape> shapes(prepare.outputs.size());
  std::ranges::transform(prepare.outputs, shapes.begin(),
                         [&](int layer) { return prepare.layers[layer].shape; });
  const Memo::Arrays& features = lookAtPicture(input, "prepare", shapes);
  shapes.insert(shapes.end(), {kMarks, kLikeness});
  network.expectShapes(shapes, {kLogits}, "choose");

  Runner& runner = network.runner(1, "choose", Layout::Pixels);
  int index = 0;
  for (const auto& level : features) std::ranges::copy(level, runner.input(index++).begin());
  drawMarks(choice, kMarksSide, runner.input(index));
  measureLikeness(choice, kPatches, tokensOf(input), runner.input(index + 1));
  runner.run();
  return pixel_fusion::toProbabilities(runner.output(), kLogits, input.scene().size());
}

bool namesAnObject(const Choice& choice) {
  return choice.box || std::ranges::any_of(choice.points, &Choice::Point::keep);
}

}  // namespace

Map detect(MethodInput& input) {
  const Choice& choice = input.choice();
  if (namesAnObject(choice)) return chosenMap(input, choice);

  Map map = salientMap(input, kOwn);
  if (choice.empty()) return map;
  // With only points to drop, the things under them are taken out of what stands out.
  Choice unwanted = choice;
  for (Choice::Point& point : unwanted.points) point.keep = true;
  std::ranges::transform(
      map, chosenMap(input, unwanted), map.begin(),
      [](float salient, float dropped) { return std::min(salient, 1 - dropped); });
  return map;
}

float confidence(MethodInput& input, const Map& map) {
  if (namesAnObject(input.choice())) return expectedOverlap(readDoubts(map), kWhenChosen);
  const Map second = salientMap(input, kPixelFusion);
  return expectedOverlap(readDoubts(map, &second), kWhenUnasked);
}

}  // namespace rgbd::semantic_fusion
