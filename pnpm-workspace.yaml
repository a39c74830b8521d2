packages:
  - packages/*
  - apps/*
  - examples

# Any script installs first, so one command is all that a fresh clone needs.
verifyDepsBeforeRun: install
autoInstallPeers: false

# ONNX Runtime's script downloads CUDA libraries that we do not use; the others need none.
ignoredBuiltDependencies:
  - esbuild
  - koffi
  - msgpackr-extract
  - onnxruntime-node
  - protobufjs
  - webgpu

# @nomen/report ships gpu.js's self-contained build, which needs neither. `gl` would download or compile a binary.
overrides:
  gpu.js>gl: "-"
  gpu.js>webgpu: "-"
  # The tests run transformers.js in Node, where it never loads its engine for browsers.
  "@huggingface/transformers>onnxruntime-web": "-"
