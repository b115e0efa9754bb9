<?xml version="1.0" encoding="UTF-8"?>
<metadata>
  <groupId>dev.nativeports.mirror</groupId>
  <artifactId>sha256</artifactId>
  <versioning>
    <release>ec28674787953cacd32de2e11457d8d51dc9aac854dd9a49d80ed4a05d51cdb7</release>
    <versions>
      <version>ec28674787953cacd32de2e11457d8d51dc9aac854dd9a49d80ed4a05d51cdb7</version>
    </versions>
    <lastUpdated>20261225205643</lastUpdated>
  </versioning>
</metadata>
