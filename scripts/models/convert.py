"""Writes one of the two test models as a GGUF file, the one format that every Ollama imports.

Usage: convert.py chat|embed SOURCE TARGET

SOURCE holds the files from Hugging Face. For chat, its template is written beside TARGET as "template".
"""

import base64
import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path

import gguf
import ml_dtypes  # noqa: F401  Teaches numpy bfloat16, which the chat model's weights are in.
import numpy
from safetensors import safe_open


def write_chat(folder: Path, target: Path) -> None:
    """Writes a Llama with a byte-level BPE tokenizer, at 16 bits."""
    config = json.loads((folder / "config.json").read_bytes())
    tokenizer = json.loads((folder / "tokenizer.json").read_bytes())
    vocabulary = tokenizer["model"]["vocab"]
    control = {token["id"] for token in tokenizer["added_tokens"] if token["special"]}
    heads, shared_heads = config["num_attention_heads"], config["num_key_value_heads"]

    out = gguf.GGUFWriter(target, "llama")
    add_shape(out, config)
    out.add_head_count_kv(shared_heads)
    out.add_layer_norm_rms_eps(config["rms_norm_eps"])
    out.add_rope_dimension_count(config["hidden_size"] // heads)
    out.add_rope_freq_base(config["rope_theta"])
    out.add_vocab_size(config["vocab_size"])

    out.add_tokenizer_model("gpt2")
    # What Ollama's own importer chooses for this model, and so what Nod's figures were measured with.
    out.add_tokenizer_pre("default")
    out.add_token_list(sorted(vocabulary, key=vocabulary.get))
    out.add_token_types([gguf.TokenType.CONTROL if i in control else gguf.TokenType.NORMAL for i in range(len(vocabulary))])
    out.add_token_merges(tokenizer["model"]["merges"])
    out.add_bos_token_id(config["bos_token_id"])
    out.add_eos_token_id(config["eos_token_id"])
    out.add_pad_token_id(config["pad_token_id"])
    out.add_unk_token_id(vocabulary["<|endoftext|>"])
    out.add_add_bos_token(False)
    out.add_add_eos_token(False)

    for name, tensor in tensors(folder, gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"]):
        if name.endswith("attn_q.weight"):
            tensor = interleave(tensor, heads)
        elif name.endswith("attn_k.weight"):
            tensor = interleave(tensor, shared_heads)
        out.add_tensor(name, tensor.astype(numpy.float16 if tensor.ndim == 2 else numpy.float32))
    finish(out)


def interleave(weights: numpy.ndarray, heads: int) -> numpy.ndarray:
    """Rotary embeddings pair a head's two halves in transformers, but neighbouring rows in GGUF."""
    return weights.reshape(heads, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)


def write_template(folder: Path, target: Path) -> None:
    """The model's chat template has no tools; its card gives the tool instructions that it was trained on."""
    found = re.search(r'Template\("""(.*?)"""\)', (folder / "README.md").read_text("utf-8"), re.S)
    if not found:
        sys.exit(f"{folder / 'README.md'}: no tool instructions in the model's card")
    instructions = found[1].replace("{{ tools }}", "{{ json .Tools }}")
    template = Path(__file__).with_name("smollm.tmpl").read_text("utf-8")
    target.write_text(template.replace("TOOL_INSTRUCTIONS", instructions), "utf-8")


def write_embedder(folder: Path, target: Path) -> None:
    """Ollama cannot import a BERT with a Unigram tokenizer, but runs one from a GGUF file."""
    config = json.loads((folder / "config.json").read_bytes())
    tokenizer = json.loads((folder / "tokenizer.json").read_bytes())
    pieces, scores = zip(*tokenizer["model"]["vocab"])
    kinds = {token["id"]: gguf.TokenType.CONTROL for token in tokenizer["added_tokens"]}
    kinds[pieces.index("<unk>")] = gguf.TokenType.UNKNOWN

    out = gguf.GGUFWriter(target, "bert")
    add_shape(out, config)
    out.add_layer_norm_eps(config["layer_norm_eps"])
    out.add_causal_attention(False)
    out.add_pooling_type(gguf.PoolingType.MEAN)

    out.add_tokenizer_model("t5")
    out.add_token_list(pieces)
    out.add_token_scores(scores)
    out.add_token_types([kinds.get(i, gguf.TokenType.NORMAL) for i in range(len(pieces))])
    out.add_token_type_count(config["type_vocab_size"])
    out.add_precompiled_charsmap(base64.b64decode(tokenizer["normalizer"]["precompiled_charsmap"]))
    out.add_add_space_prefix(True)
    out.add_remove_extra_whitespaces(True)
    out.add_bos_token_id(pieces.index("<s>"))
    out.add_eos_token_id(pieces.index("</s>"))
    out.add_sep_token_id(pieces.index("</s>"))
    out.add_pad_token_id(pieces.index("<pad>"))
    out.add_unk_token_id(pieces.index("<unk>"))
    out.add_add_bos_token(True)
    out.add_add_eos_token(True)

    for name, tensor in tensors(folder, gguf.MODEL_ARCH.BERT, config["num_hidden_layers"]):
        if name == "token_embd.weight":
            tensor = tensor[: len(pieces)]
        half = tensor.ndim == 2 and not name.startswith(("position_embd", "token_types"))
        out.add_tensor(name, tensor.astype(numpy.float16 if half else numpy.float32))
    finish(out)


def add_shape(out: gguf.GGUFWriter, config: dict[str, int]) -> None:
    """Adds the sizes that every transformer has."""
    out.add_file_type(gguf.LlamaFileType.MOSTLY_F16)
    out.add_block_count(config["num_hidden_layers"])
    out.add_context_length(config["max_position_embeddings"])
    out.add_embedding_length(config["hidden_size"])
    out.add_feed_forward_length(config["intermediate_size"])
    out.add_head_count(config["num_attention_heads"])


def tensors(folder: Path, architecture: gguf.MODEL_ARCH, layers: int) -> Iterator[tuple[str, numpy.ndarray]]:
    """Yields the weights that Ollama uses, one at a time, under their GGUF names."""
    names = gguf.get_tensor_name_map(architecture, layers)
    with safe_open(folder / "model.safetensors", "numpy") as weights:
        for source in weights.keys():
            name = names.get_name(source, try_suffixes=(".weight", ".bias"))
            if name and not source.startswith("pooler"):
                yield name, weights.get_tensor(source)


def finish(out: gguf.GGUFWriter) -> None:
    """Writes everything that was added."""
    out.write_header_to_file()
    out.write_kv_data_to_file()
    out.write_tensors_to_file()
    out.close()


def main(role: str, folder: Path, target: Path) -> None:
    """Converts the model for a role."""
    if role == "chat":
        write_template(folder, target.with_name("template"))
        write_chat(folder, target)
    else:
        write_embedder(folder, target)


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3]))
