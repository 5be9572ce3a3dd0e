/** TLS contexts, and tokens that expire. */
package dev.kindling.auth;
