/** Changes to a table's rows: their true counts, and many rows as one write fed by Arrow. */
package dev.kindling.writes;
