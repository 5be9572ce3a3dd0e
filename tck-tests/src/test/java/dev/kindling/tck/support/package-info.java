/** What the tests share: Spark servers, child JVMs and the programs of this machine. */
package dev.kindling.tck.support;
