<?xml version="1.0" encoding="UTF-8"?>
<metadata>
  <groupId>example.release</groupId>
  <artifactId>ports</artifactId>
  <versioning>
    <release>1</release>
    <versions>
      <version>1</version>
    </versions>
    <lastUpdated>20261231172847</lastUpdated>
  </versioning>
</metadata>
