"""The parts of the benchmarks of idle followers, long threads and many threads."""
