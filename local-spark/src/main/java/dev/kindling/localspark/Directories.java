package dev.kindling.localspark;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;

final class Directories {
  private Directories() {}

  /** Deletes as much of a temporary tree as it can, following no link. */
  static void delete(Path path) {
    File[] children = Files.isSymbolicLink(path) ? null : path.toFile().listFiles();
    if (children != null) {
      for (File child : children) {
        delete(child.toPath());
      }
    }
    path.toFile().delete();
  }
}
