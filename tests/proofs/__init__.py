"""Proofs that the shipped code follows the rules. See docs/verification.md."""
