/** The jar as users get it: what it holds, where it runs, and what the docs say of it. */
package dev.kindling.tck.packaging;
