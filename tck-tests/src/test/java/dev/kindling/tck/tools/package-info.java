/** The commands and servers that come with the driver. */
package dev.kindling.tck.tools;
