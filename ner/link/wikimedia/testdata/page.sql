-- MySQL dump 10.19
CREATE TABLE `page` (
  `page_id` int(10) unsigned NOT NULL AUTO_INCREMENT,
  `page_namespace` int(11) NOT NULL,
  `page_title` varbinary(255) NOT NULL,
  `page_is_redirect` tinyint(3) unsigned NOT NULL DEFAULT 0,
  `page_len` int(10) unsigned NOT NULL,
  `page_lang` varbinary(35) DEFAULT NULL,
  PRIMARY KEY (`page_id`)
) ENGINE=InnoDB;
INSERT INTO `page` VALUES (1,0,'Verrin_(town)',0,9000,NULL),(2,0,'Verrin_Rovers_F.C.',0,5000,NULL),(3,0,'The_Gulls',1,20,NULL);
INSERT INTO `page` VALUES
(4,0,'Tamsin_O\'Rlovale',0,800,NULL),
(5,0,'Verrin_(\"song\");_part_2,_live',0,100,NULL),
(6,0,'Verrin_(river)',0,700,NULL),
(7,1,'Talk_of_Verrin',0,900,NULL),
(8,0,'List_of_gulls',0,90000,NULL),
(9,0,'Verrin_harbour',1,20,NULL),
(10,0,'NULL',0,50,NULL);
-- Dump completed on 2024-03-01
