<?php
require_once 'common.php';
page_header('Inn');
require 'navs.php'; // the addnav lines that link_logd prints
page_footer();
