"""Proofs about the shipped rules code. See docs/proofs.md."""
