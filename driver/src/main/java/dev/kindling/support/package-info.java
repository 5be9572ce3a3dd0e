/** Small parts that several {@code java.sql} objects share. */
package dev.kindling.support;
