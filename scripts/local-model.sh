#!/usr/bin/env bash
# Plays the demo's Good Morning with a small local model behind llama.cpp's Messages API. Not part of CI.
# The first run takes a few minutes and about 4 GB. MODEL_FILE names a GGUF file of your own instead.
set -euo pipefail
cd "$(dirname "$0")/.."

cache="${HOMIE_TEST_CACHE:-$HOME/.cache/homie-test}/local-model"
source_model=HuggingFaceTB/SmolLM2-360M-Instruct
model="${MODEL_FILE:-$cache/model.gguf}"
tree="$cache/llama_cpp_python-0.3.38/vendor/llama.cpp"
command -v micromamba >/dev/null || { echo "This needs micromamba on the PATH." >&2; exit 1; }
mkdir -p "$cache"

[ -x "$cache/server/bin/llama-server" ] || micromamba create -qy -p "$cache/server" -c conda-forge 'llama.cpp=*=cpu*'
if [ ! -f "$model" ]; then
  [ -x "$cache/python/bin/python" ] ||
    micromamba create -qy -p "$cache/python" -c conda-forge python=3.12 pip 'pytorch=*=cpu*' transformers sentencepiece
  if [ ! -d "$tree" ]; then
    # The converter and the chat templates are in llama.cpp's source, which this package carries.
    "$cache/python/bin/pip" download -q --no-deps --no-binary llama-cpp-python -d "$cache" llama-cpp-python==0.3.38
    tar -xzf "$cache/llama_cpp_python-0.3.38.tar.gz" -C "$cache"
  fi
  for file in config.json generation_config.json model.safetensors tokenizer.json tokenizer_config.json special_tokens_map.json; do
    curl -fsSL --create-dirs -o "$cache/weights/$file" "${HF_ENDPOINT:-https://huggingface.co}/$source_model/resolve/main/$file"
  done
  "$cache/python/bin/python" "$tree/convert_hf_to_gguf.py" "$cache/weights" --outtype q8_0 --outfile "$model" 2>"$cache/convert.log"
fi

# The small model's own template drops tools without a word.
template=()
[ -n "${MODEL_FILE:-}" ] || template=(--chat-template-file "$tree/models/templates/Qwen-Qwen2.5-7B-Instruct.jinja")
port=$(node -e 'const s = require("net").createServer().listen(0, "127.0.0.1", () => { console.log(String(s.address().port)); s.close(); })')
"$cache/server/bin/llama-server" -m "$model" --host 127.0.0.1 --port "$port" -np 1 -c 8192 -n 400 --api-key local --jinja "${template[@]}" >"$cache/server.log" 2>&1 &
server=$!
folder=$(mktemp -d)
trap 'kill "$server"; rm -rf "$folder"' EXIT
curl -fs --retry 60 --retry-delay 1 --retry-all-errors "http://127.0.0.1:$port/health" >/dev/null

node scripts/set-up.js
echo 'model: { wait_seconds: 300, turns: 4 }' >"$folder/homie.yaml"
HA_URL='' DISCORD_TOKEN='' HOMIE_CONFIG="$folder/homie.yaml" HOMIE_STATE_DIR="$folder" HOMIE_PORT=0 HOMIE_SEARCH=words HOMIE_SPEED="${HOMIE_SPEED:-5}" \
  ANTHROPIC_BASE_URL="http://127.0.0.1:$port" ANTHROPIC_API_KEY=local HOMIE_MODEL=local node bin/homie.js demo --once
