/** Teaches Spark's own JDBC data source to use this driver. Only here is Spark itself needed. */
package dev.kindling.spark;
