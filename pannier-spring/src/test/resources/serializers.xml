<?xml version="1.0" encoding="UTF-8"?>
<beans xmlns="http://www.springframework.org/schema/beans"
    xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xmlns:pannier="http://pannier.dev/schema/spring"
    xsi:schemaLocation="
      http://www.springframework.org/schema/beans https://www.springframework.org/schema/beans/spring-beans.xsd
      http://pannier.dev/schema/spring http://pannier.dev/schema/spring/pannier.xsd">

  <pannier:serializer id="fast" allow="com.acme.**"/>
  <pannier:serializer id="archive" format="java" compression="gzip" allow="com.acme.**"/>
  <pannier:configuration default-serializer="archive"/>
</beans>
