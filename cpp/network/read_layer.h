// A weights file's layers, each checked against those before it. Faults are std::exceptions.
#pragma once

#include "network/model.h"
#include "network/safetensors.h"

namespace rgbd {

Layer readInput(const nlohmann::json& node);

Layer readLayer(const nlohmann::json& node, const Safetensors& file,
                const std::vector<Layer>& earlier);

/// The index of the layer of that name.
int findLayer(const nlohmann::json& name, const std::vector<Layer>& earlier);

}  // namespace rgbd
