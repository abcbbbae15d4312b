CREATE TABLE `page_props` (
  `pp_page` int(10) unsigned NOT NULL,
  `pp_propname` varbinary(60) NOT NULL DEFAULT '',
  `pp_value` blob NOT NULL,
  `pp_sortkey` float DEFAULT NULL
) ENGINE=InnoDB;
INSERT INTO `page_props` VALUES (2,'wikibase_item','Q902',NULL),(4,'wikibase-shortdesc','Zentrovia\'s best-known singer (born 1990)',NULL);
