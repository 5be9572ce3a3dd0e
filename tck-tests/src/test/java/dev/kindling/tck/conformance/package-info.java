/** Holds every JDBC interface to the rules that the specification sets for all its methods. */
package dev.kindling.tck.conformance;
