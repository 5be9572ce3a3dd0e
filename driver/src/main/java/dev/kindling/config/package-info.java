/** The URL and the properties, read into settings. */
package dev.kindling.config;
