<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
    xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.pannier</groupId>
    <artifactId>pannier-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>pannier-core</artifactId>
  <name>Pannier core</name>
  <description>The serializer API, the native format and the Java format.</description>

  <properties>
    <!-- A serializer has to handle the types, and the identities, that these checks warn against. -->
    <errorprone.main.options>-Xep:JavaUtilDate:OFF -Xep:JdkObsolete:OFF -Xep:ReferenceEquality:OFF</errorprone.main.options>
    <errorprone.test.options>${errorprone.main.options} -Xep:UnusedVariable:OFF -Xep:UnusedMethod:OFF -Xep:WildcardImport:OFF -Xep:UnicodeEscape:OFF</errorprone.test.options>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm</artifactId>
    </dependency>
    <!-- Only marks @DefaultObjectSerializer; a container that cares brings it. -->
    <dependency>
      <groupId>jakarta.inject</groupId>
      <artifactId>jakarta.inject-api</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>com.google.inject</groupId>
      <artifactId>guice</artifactId>
      <version>7.0.0</version>
      <scope>test</scope>
    </dependency>
    <!-- The Guava that Guice brings makes JDK 25 warn about Unsafe. -->
    <dependency>
      <groupId>com.google.guava</groupId>
      <artifactId>guava</artifactId>
      <version>33.8.0-jre</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
