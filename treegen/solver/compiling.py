"""Telling a caller when the kernels have to be compiled, which takes a while."""

from treegen.kernels.entry import announcing_compilation

__all__ = ["announcing_compilation"]
