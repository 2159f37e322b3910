<?xml version="1.0" encoding="UTF-8"?>
<!-- Many of these tests make a start-up or a job fail on purpose. -->
<configuration>
  <root level="OFF"/>
</configuration>
