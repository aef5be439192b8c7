#include "network/model.h"

#include <libdeflate.h>

#include "network/read_layer.h"
#include "rgbd/error.h"

namespace rgbd {
namespace {

using Json = nlohmann::json;

/// Version 1 has one graph, from one input to its last layer.
Json migrateVersion1(Json graph) {
  const Json input{{"name", "input"}, {"shape", graph.at("input")}};
  const Json& layers = graph.at("layers");
  graph["outputs"] = Json::array({layers.at(layers.size() - 1).at("name")});
  graph["inputs"] = Json::array({input});
  return {{"forward", std::move(graph)}};
}

Json readGraphs(const Safetensors& file) {
  if (file.metadata("format") != "rgbd-saliency") {
    throw std::runtime_error("it was not made by this project's training code");
  }
  const std::string version = file.metadata("format_version");
  if (version == "1") return migrateVersion1(Json::parse(file.metadata("graph")));
  if (version != "2") {
    throw std::runtime_error("it has format version " + version + ", which needs a newer release");
  }
  const std::string graphs = file.metadata("graphs");
  const uint32_t checksum = libdeflate_crc32(libdeflate_crc32(0, graphs.data(), graphs.size()),
                                             file.data().data(), file.data().size());
  if (std::to_string(checksum) != file.metadata("crc32")) {
    throw std::runtime_error("it is damaged or cut short, as its checksum shows. Copy it again");
  }
  return Json::parse(graphs);
}

LayerGraph readGraph(const Json& json, const Safetensors& file) {
  LayerGraph graph;
  for (const Json& node : json.at("inputs")) graph.layers.push_back(readInput(node));
  graph.inputCount = static_cast<int>(graph.layers.size());
  for (const Json& node : json.at("layers")) {
    graph.layers.push_back(readLayer(node, file, graph.layers));
  }
  for (const Json& name : json.at("outputs")) {
    graph.outputs.push_back(findLayer(name, graph.layers));
    if (graph.outputs.back() < graph.inputCount) throw std::runtime_error("an output is an input");
  }
  if (graph.outputs.empty()) throw std::runtime_error("a graph has no output");
  return graph;
}

}  // namespace

Model parseModel(Bytes file) {
  try {
    const Safetensors tensors(file);
    const Json graphs = readGraphs(tensors);
    Model model{tensors.metadata("method"), {}};
    for (const auto& graph : graphs.items()) {
      model.graphs[graph.key()] = readGraph(graph.value(), tensors);
    }
    return model;
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& fault) {
    throw Error(ErrorCode::InvalidWeights,
                std::string("The weights file cannot be used: ") + fault.what() + ".");
  }
}

}  // namespace rgbd
