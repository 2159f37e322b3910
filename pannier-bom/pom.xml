<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
    xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- No parent: its versions of JUnit, ASM and Kryo would reach whoever imports this. -->
  <groupId>dev.pannier</groupId>
  <artifactId>pannier-bom</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>

  <name>Pannier BOM</name>
  <description>One version for all of Pannier's libraries.</description>

  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0</url>
    </license>
  </licenses>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.pannier</groupId>
        <artifactId>pannier-core</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.pannier</groupId>
        <artifactId>pannier-compression</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.pannier</groupId>
        <artifactId>pannier-kryo</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.pannier</groupId>
        <artifactId>pannier-storage</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.pannier</groupId>
        <artifactId>pannier-storage-testkit</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.pannier</groupId>
        <artifactId>pannier-rocksdb</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.pannier</groupId>
        <artifactId>pannier-hazelcast</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.pannier</groupId>
        <artifactId>pannier-jms</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.pannier</groupId>
        <artifactId>pannier-spring</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.pannier</groupId>
        <artifactId>pannier-spring-batch6</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-clean-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-install-plugin</artifactId>
          <version>3.2.0</version>
        </plugin>
        <!-- Lets spotless:apply run over the whole build. -->
        <plugin>
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <version>3.11.0</version>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>
