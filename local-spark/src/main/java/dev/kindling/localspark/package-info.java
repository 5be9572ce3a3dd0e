/** Fetches Spark and runs its Connect server on loopback, for the shell, tests and benchmarks. */
package dev.kindling.localspark;
