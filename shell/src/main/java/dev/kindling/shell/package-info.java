/** The {@code kindling-sql} command. */
package dev.kindling.shell;
