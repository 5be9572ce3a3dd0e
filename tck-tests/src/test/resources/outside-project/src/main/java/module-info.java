module app {
  requires dev.kindling;
  requires java.sql;

  exports app;
}
