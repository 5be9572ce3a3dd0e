/** Small parts that several of the driver's packages share. */
package dev.kindling.support;
