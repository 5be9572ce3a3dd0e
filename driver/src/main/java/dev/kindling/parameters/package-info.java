/** The values that statements are given, and the typed literals in which they reach Spark. */
package dev.kindling.parameters;
