//! Coordinate systems in each of their spellings, and the cells' sizes under them.

use gridwright_raster::{Affine, Crs, Datum, Georeference, Metric, Point, Shape};

#[test]
fn every_spelling_of_a_system_puts_a_point_in_one_place() {
    let esri = r#"PROJCS["NAD_1983_Albers",GEOGCS["GCS_North_American_1983",DATUM["D_North_American_1983",
        SPHEROID["GRS_1980",6378137.0,298.257222101]],PRIMEM["Greenwich",0.0],UNIT["Degree",0.0174532925199433]],
        PROJECTION["Albers"],PARAMETER["False_Easting",0.0],PARAMETER["False_Northing",0.0],
        PARAMETER["Central_Meridian",-96.0],PARAMETER["Standard_Parallel_1",29.5],
        PARAMETER["Standard_Parallel_2",45.5],PARAMETER["Latitude_Of_Origin",23.0],UNIT["Meter",1.0]],
        VERTCS["NAVD_1988",VDATUM["North_American_Vertical_Datum_1988"],UNIT["Meter",1.0]]"#;
    let arcinfo = "Projection ALBERS\r\nDatum NAD83\r\nUnits METERS\r\nParameters\r\n 29 30 0.0 /* 1st\r\n\
        45 30 0.0\r\n-96 0 0.0\r\n23 0 0.0\r\n0.0\r\n0.0\r\n";
    let proj = "+proj=aea +lat_0=23 +lon_0=-96 +lat_1=29.5 +lat_2=45.5 +datum=NAD83";
    let point = Point { x: 1e6, y: 2e6 };
    let listed = Crs::from_epsg(5070).unwrap();
    let expected = listed.to_wgs_84(point).unwrap();
    for text in [esri, arcinfo, proj, listed.wkt().unwrap()] {
        let Point { x, y } = Crs::from_file_text(text).to_wgs_84(point).expect(text);
        assert!((x - expected.x).hypot(y - expected.y) < 1e-9, "{text}");
    }
}

#[test]
fn a_datum_is_wgs_84_only_if_that_is_known() {
    let datums = [4326, 4258, 4121, 4267].map(|code| Crs::from_epsg(code).unwrap().datum());
    assert_eq!(datums, [Datum::Wgs84, Datum::Wgs84, Datum::Shifted, Datum::Unknown]);
    let Point { x, y } =
        Crs::from_epsg(4121).unwrap().to_wgs_84(Point { x: 23.001, y: 37.998 }).unwrap();
    assert!((x - 23.002_67).hypot(y - 38.000_61) < 1e-5, "{x}, {y}");
}

#[test]
fn what_is_no_system_is_refused() {
    for text in ["", "EPSG:1", "mars", "+proj=nothing", "GEOGCS[", &"A[".repeat(100_000)] {
        assert!(text.parse::<Crs>().is_err());
        assert_eq!(Crs::from_file_text(text).ellipsoid(), None);
    }
}

#[test]
fn the_cells_of_a_world_map_add_up_to_the_earth() {
    let shape = Shape { width: 720, height: 360 };
    for (crs, east, north, tolerance) in [
        ("EPSG:4326", 180.0, 90.0, 1e-8),
        ("EPSG:6933", 17_367_530.445, 7_342_230.136, 1e-6),
        ("EPSG:8857", 17_243_959.06, 8_392_927.6, 5e-3),
        ("+proj=moll +datum=WGS84", 18_040_095.7, 9_020_047.8, 5e-3),
        ("+proj=sinu +datum=WGS84", 20_037_508.3, 10_001_965.7, 5e-3),
        ("+proj=eck4 +datum=WGS84", 16_921_202.9, 8_460_601.5, 5e-3),
        ("+proj=igh +datum=WGS84", 20_037_508.3, 8_683_259.7, 5e-3),
        ("+proj=wintri +lat_1=50.4597762522 +datum=WGS84", 16_396_891.2, 10_018_754.2, 5e-3),
    ] {
        let transform =
            Affine::new([east / 360.0, 0.0, -east, 0.0, -north / 180.0, north]).unwrap();
        let metric =
            Metric::of(&Georeference::new(transform).with_crs(crs.parse().unwrap()), shape);
        let area: f64 = (0..shape.height).map(|y| metric.area(0..shape.width, y)).sum();
        assert!((area / 510_065_621.7 - 1.0).abs() < tolerance, "{crs}: {area}");
    }
}

/// The values are PROJ's.
#[test]
fn rare_projections_put_a_point_where_proj_does() {
    for (name, [lon, lat, x, y]) in [
        ("eck4", [-140.0, -65.0, -10470.809, -7395.042]),
        ("eck4", [100.0, 30.0, 8003.574, 3844.768]),
        ("eck6", [-140.0, -65.0, -8946.907, -7614.121]),
        ("eck6", [100.0, 30.0, 7895.208, 3751.593]),
        ("gall", [-140.0, -65.0, -11802.215, -6936.524]),
        ("gall", [100.0, 30.0, 7089.329, 2917.474]),
        ("igh", [-140.0, -65.0, -17223.713, -7003.943]),
        ("igh", [100.0, 30.0, 9128.915, 3339.585]),
        ("hammer", [-140.0, -65.0, -6986.822, -7761.471]),
        ("hammer", [100.0, 30.0, 8705.051, 3551.781]),
        ("natearth", [-140.0, -65.0, -11434.279, -7164.559]),
        ("natearth", [100.0, 30.0, 8355.493, 3374.981]),
        ("wintri", [-140.0, -65.0, -12171.397, -7866.637]),
        ("wintri", [100.0, 30.0, 9518.805, 3508.717]),
        ("EPSG:3973", [20.0, 70.0, 756763.200, -2079189.804]),
        ("EPSG:3975", [20.0, 70.0, 1925954.796, 6912947.829]),
        ("EPSG:9311", [-90.0, 40.0, 850045.548, -504360.108]),
        ("EPSG:5513", [15.0, 50.0, 1058219.601, 703105.690]),
        ("EPSG:3167", [102.0, 4.0, 22125.848, 21995.370]),
        ("EPSG:6244", [-70.72, 7.09, 1039495.727, 1275791.512]),
    ] {
        let world = format!("+proj={name} +lon_0=10 +x_0=5000 +datum=WGS84 +units=km");
        let crs: Crs = name.parse().or(world.parse()).expect(name);
        let there = crs.project(Point { x: lon, y: lat }).expect(name);
        assert!((there.x - x).hypot(there.y - y) < 0.01, "{name}: {there}");
        let back = crs.to_lon_lat(there).expect(name);
        assert!((back.x - lon).hypot(back.y - lat) < 1e-6, "{name}: {back}");
    }
}

#[test]
fn a_rare_projection_is_known_by_its_well_known_text() {
    let esri = r#"PROJCS["unknown",GEOGCS["GCS_WGS_1984",DATUM["D_WGS_1984",
        SPHEROID["WGS_1984",6378137.0,298.257223563]],PRIMEM["Greenwich",0.0],
        UNIT["Degree",0.0174532925199433]],PROJECTION["Goode_Homolosine"],
        PARAMETER["False_Easting",5.0],PARAMETER["False_Northing",0.0],
        PARAMETER["Central_Meridian",10.0],PARAMETER["Option",1.0],UNIT["Kilometre",1000.0]]"#;
    let there = Crs::from_file_text(esri).project(Point { x: 100.0, y: 30.0 }).unwrap();
    let proj: Crs = "+proj=igh +lon_0=10 +x_0=5000 +datum=WGS84 +units=km".parse().unwrap();
    assert_eq!(proj.project(Point { x: 100.0, y: 30.0 }), Some(there));
}
