"""What holds for every training command."""

import runpy
import sys

import pytest


@pytest.mark.parametrize(
    "command", ["deep_fusion", "edges", "fusion", "legs", "pixel_fusion", "s_cnn"]
)
def test_earlier_weights_are_never_replaced(command, tmp_path, monkeypatch, capsys):
    earlier = tmp_path / "cnn-sophisticated.safetensors"
    earlier.write_bytes(b"a week of training")
    output = tmp_path if command == "fusion" else earlier
    monkeypatch.setattr(sys, "argv", [command, str(tmp_path), "-o", str(output)])
    monkeypatch.delitem(sys.modules, f"training.{command}.__main__", raising=False)
    with pytest.raises(SystemExit):
        runpy.run_module(f"training.{command}", run_name="__main__")
    assert f"{earlier} exists" in capsys.readouterr().err
