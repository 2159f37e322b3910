module com.acme {
  requires dev.pannier;

  opens com.acme to
      dev.pannier;
}
