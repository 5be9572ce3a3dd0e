/** Times Kindling beside other drivers for Spark, and beside what the server alone costs. */
package dev.kindling.benchmarks;
