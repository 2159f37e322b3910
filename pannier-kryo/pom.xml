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

  <artifactId>pannier-kryo</artifactId>
  <name>Pannier Kryo</name>
  <description>The "kryo" format, and a reader for existing Kryo data.</description>

  <properties>
    <!-- A serializer has to handle the types, and the identities, that these checks warn against. -->
    <errorprone.main.options>-Xep:JavaUtilDate:OFF -Xep:JdkObsolete:OFF -Xep:ReferenceEquality:OFF</errorprone.main.options>
    <errorprone.test.options>${errorprone.main.options} -Xep:UnusedVariable:OFF -Xep:UnusedMethod:OFF</errorprone.test.options>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.pannier</groupId>
      <artifactId>pannier-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.esotericsoftware</groupId>
      <artifactId>kryo</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.pannier</groupId>
      <artifactId>pannier-compression</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- A length that is trusted too early must fail here, not be absorbed by a large heap. -->
          <argLine>-Xmx128m</argLine>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
