"""What the Makefile runs: the benchmark, the screenshots, the generated pages."""
